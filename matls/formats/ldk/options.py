"""What `matlint.toml` may set in its `[ldk]` table."""

from matls.core.settings import FolderOption

ENGINE_FOLDER = FolderOption(
    "engine-folder", None, "Where LDK itself is, for the packages that a project imports with `@`."
)
