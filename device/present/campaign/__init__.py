"""A campaign: what one viewer can do, and what they are told."""
