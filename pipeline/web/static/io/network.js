// The server's API, and a static site's files.

import { OFFLINE } from "../config.js";
import { t } from "../text/messages.js";
import { Unreachable } from "./reads.js";

/** @typedef {Record<string, string | number | string[] | null>} Parameters */

const PATIENCE = 15_000; // milliseconds; a request that is lost is not waited for for ever

function noAnswer() {
  if (!OFFLINE) return t("rollbook is not answering. Your game is safe; trying again.");
  return t("This game is not on this device yet. It will load when there is a network.");
}

/** A download may be slow, so its time limit starts anew with each piece. @param {string} address @param {RequestInit} [options] */
async function bytesOf(address, options = {}) {
  const stop = new AbortController();
  const limit = () => setTimeout(() => options.body || stop.abort(), PATIENCE); // grading an upload may take minutes
  let timer = limit();
  try {
    const response = await fetch(address, { signal: stop.signal, ...options });
    const reader = response.body?.getReader();
    const pieces = [];
    for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
      pieces.push(piece.value);
      clearTimeout(timer);
      timer = limit();
    }
    if (response.status < 500) return { ok: response.ok, body: new Blob(pieces) };
  } catch {
    // It is the same to the player as a server that fails.
  } finally {
    clearTimeout(timer);
  }
  throw new Unreachable(stop.signal.aborted ? t("The network is slow. Still trying…") : noAnswer());
}

/**
 * Read a file of the site. A host may send its own page in place of one, so a file that cannot be read is asked for again.
 * @template Content
 * @param {string} address @param {(body: Blob) => Promise<Content>} read
 */
export async function fileOf(address, read) {
  const { ok, body } = await bytesOf(address, { cache: "no-cache" });
  if (!ok) throw new Error(t("{file} is missing from this site.", { file: address }));
  const garbled = t("The host did not send {file} as it was written.", { file: address });
  return read(body).catch(() => Promise.reject(new Unreachable(garbled)));
}

/** @param {Blob} body */
export const asJson = async (body) => JSON.parse(await body.text());

/** @param {Parameters} parameters */
export function query(parameters) {
  const entries = Object.entries(parameters).filter(([, value]) => value !== null);
  return new URLSearchParams(entries.flatMap(([name, value]) => [value].flat().map((each) => [name, String(each)])));
}

/** @param {string} route @param {Parameters} [parameters] @param {RequestInit} [options] */
export async function apiBytes(route, parameters = {}, options = {}) {
  const { ok, body } = await bytesOf(`api/${route}?${query(parameters)}`, options);
  if (!ok) throw new Error((await asJson(body)).detail);
  return body;
}

/** @param {string} route @param {Parameters} [parameters] @param {RequestInit} [options] @returns {Promise<any>} */
export const api = async (route, parameters, options) => asJson(await apiBytes(route, parameters, options));
