// The Advisor's part of the menu.

import { logText } from "../../coach/logs.js";
import { linkTo } from "../../state/links.js";
import { t } from "../../text/messages.js";
import { button, download, h } from "../../ui/dom.js";

/** @import { Logged } from "../../coach/logs.js" */
/** @import { Rules } from "../../engine/rules.js" */
/** @import { Table } from "../../state/table.js" */

/** @typedef {Record<"restart" | "players" | "advice" | "review", () => void> & { logged: () => Logged[] }} MenuActions */

/** @param {Rules} rules @param {MenuActions} actions */
export function advisorMenu(rules, { restart, players, advice, review, logged }) {
  const showReview = button(t("Review"), review);
  const saveLog = button(t("Download log"), () => download(`${rules.game}.csv`, logText(rules, logged())));

  const share = h("a", { class: "button" }, t("Link to this position"));
  const address = h("input", { readonly: true, hidden: true, "aria-label": t("Address of this position") });
  share.addEventListener("click", (event) => {
    event.preventDefault(); // it is for sending on, and leads to what is here already
    address.hidden = false;
    address.select();
  });

  const items = h(
    "div",
    { class: "places" },
    button(t("New game"), restart),
    button(t("Players"), players),
    button(t("Advice and target"), advice),
    showReview,
    saveLog,
    share,
  );

  return {
    element: h("div", { class: "stack tight" }, items, address),
    /** @param {Table} table */
    update(table) {
      const hasDice = table.players.some(({ scores }) => scores.some(({ moves }) => moves.length > 0));
      showReview.disabled = !hasDice;
      saveLog.disabled = !hasDice;
      share.href = linkTo(rules, table);
      address.value = share.href;
    },
  };
}
