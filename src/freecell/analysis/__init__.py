"""Deciding many deals. Nothing here is public except through the names that `freecell` exports."""
