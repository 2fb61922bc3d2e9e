"""Online competitive learning, with its variant rules."""
