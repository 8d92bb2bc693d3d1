"""Tiles and hands: how they are written, and what shapes they make. No house rules here."""
