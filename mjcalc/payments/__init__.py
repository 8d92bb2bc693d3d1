"""From tai to money: the table's prices, and who pays them."""
