"""A button that asks the browser for files."""

from barpoint.ui.markup import Child, Markup, h


def picker(label: Child, kind: str = "", takes_folder: bool = False) -> Markup:
    """What is chosen is imported, as if it had been dropped. Any extension will do, since files go by their content."""
    field = h("input", type="file", name="files", multiple=True, webkitdirectory=takes_folder)
    return h("label.button.picker", label, field, class_=kind)
