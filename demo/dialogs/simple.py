from .message import MessageDialog

__all__ = ["MessageDialog"]
