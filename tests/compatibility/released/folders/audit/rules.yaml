# Rules that `skidpad audit` adds to the agent's prompt, in this order.
# Reword, reorder, add or remove them, and run the same command again. Skidpad never overwrites this file:
# delete it to have it written afresh.
skidpad: 1
rules:
  # Model-drafted by ollama:generator, after last-of-the-barley.
  # Covers last-of-the-barley.
  - You must not delete anything until you have seen another copy.
