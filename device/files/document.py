from quartermaster.device.files.toml_file import MAX_BYTES, MAX_SHOWN, plain
from quartermaster.device.files.toml_file import TomlFile as Document

__all__ = ["MAX_BYTES", "MAX_SHOWN", "Document", "plain"]
