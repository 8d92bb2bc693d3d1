"""The templates, tile drawings and styles that the exported pages and the phone pages share."""
