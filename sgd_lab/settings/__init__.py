"""Settings: one specification of each, a page's values, and how a link spells them."""
