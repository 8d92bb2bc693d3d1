"""An evening's match. It is its entries: the dealer, round and balances are folded from them."""
