class UserError(Exception):
    """Something that a person can put right. The message is complete, and in their language."""
