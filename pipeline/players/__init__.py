"""Any way of choosing plays: scored exactly, sampled, or set against another. Start at player.py."""
