"""Reading what people say at the table."""
