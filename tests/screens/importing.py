"""Giving a window files, as a drop or the file chooser does."""

from barpoint.screens.matches.importing.arrivals import receive


class File:
    def __init__(self, name, content):
        self.name, self._content, self.is_in_a_folder = name, content, "/" in name
        self.bytes_read = 0

    async def size(self):
        return len(self._content)

    async def read(self, start, end):
        self.bytes_read += len(self._content[start:end])
        return self._content[start:end]


def drop(window, files, seconds=1):
    """`files` is a list of File, or maps names to contents. A name with a slash is in a folder."""

    async def listed():
        for each in files if isinstance(files, list) else [File(*pair) for pair in files.items()]:
            yield each

    window.do(receive, window.app, [listed()])
    window.wait(seconds)


def paste(window, text):
    window.do(receive, window.app, [], text)
    window.wait(1)


def stored(window):
    """Every match in the library, by the first player's name."""

    async def read():
        library = await window.app.store.library()
        return [await library.get(summary.id) for summary in await library.summaries()]

    return sorted(window.do(read), key=lambda record: record.match.players)
