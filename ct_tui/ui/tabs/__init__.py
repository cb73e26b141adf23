"""One file a tab. Each says which rows it lists and what a row looks like in full; the view draws them."""
