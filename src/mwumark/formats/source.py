"""A file or standard input as a stream of UTF-8, whatever its compression and encoding."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from mwumark.core.errors import InputError
from mwumark.core.limits import MAX_COMPRESSION_RATIO, MAX_DECOMPRESSED_BYTES, MIB

CHUNK_BYTES = MIB
# Opening a small file again would cost more than all the work on it.
_KEPT_BYTES = 1 << 14

_CONTINUATION = bytes(range(0x80, 0xC0))
_DECOMPRESSORS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"\xfd7zXZ": lzma.open}
_DECOMPRESSORS |= {b"BZh%d1AY" % level: bz2.open for level in range(1, 10)}
_MAGIC = re.compile(b"|".join(_DECOMPRESSORS))
# These codecs keep the byte order mark as a character, so it is written back as it came.
_SIGNATURES = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    b"<\0": "utf-16-le",
    b"\0<": "utf-16-be",
}
_SIGNATURE = re.compile(b"|".join(_SIGNATURES))
# A declaration that can be read as ASCII is not in UTF-16, whatever it says.
_DECLARATION = re.compile(rb"""<\?xml[^>]*\sencoding\s*=\s*["'](?!utf-?16)([\w.-]+)""", re.I)


class Source:
    """It holds no file open, nor a large file's bytes. Offsets count UTF-8 bytes."""

    def __init__(self, name: str, data: bytes | None = None, encoding: str | None = None) -> None:
        self.name = name
        self.data = data
        self.encoding = encoding or "utf-8"  # Final once the first chunk has been read.
        self.given_encoding = encoding
        self._kept = b""
        self._version: tuple[int, int] | None = None

    def read(self) -> bytes:
        return b"".join(self.chunks())

    def text(self) -> str:
        return self.read().decode("utf-8-sig")

    def chunks(self) -> Iterator[bytes]:
        """The content as valid UTF-8. No chunk ends inside a character."""
        return iter([self._kept]) if self._kept else self._decoded()

    def _decoded(self) -> Iterator[bytes]:
        raw = self.raw_chunks()
        head = next(raw, b"")
        decoder = self._decoder(head)
        offset = 0
        for chunk in chain([head], raw, [b""]):
            if self.encoding != "utf-8" or not chunk.isascii() or decoder.getstate()[0]:
                carried = decoder.getstate()[0]
                try:
                    text = decoder.decode(chunk, final=not chunk)
                except UnicodeError as error:
                    raise self._undecodable(offset, error) from None
                if self.encoding != "utf-8" or carried or decoder.getstate()[0]:
                    chunk = text.encode()
            offset += len(chunk)
            if chunk:
                yield chunk
        if len(head) == offset <= _KEPT_BYTES and self.encoding == "utf-8":
            self._kept = head

    def raw_chunks(self, decompress: bool = True) -> Iterator[bytes]:
        """The content, not decoded."""
        try:
            with self._open() as file:
                magic = _MAGIC.match(file.peek(8))
                stream = _DECOMPRESSORS[magic[0]](file) if magic and decompress else file
                size = 0
                while chunk := stream.read(CHUNK_BYTES):
                    size += len(chunk)
                    if size > MAX_DECOMPRESSED_BYTES and size > MAX_COMPRESSION_RATIO * file.tell():
                        raise InputError(
                            f"it expands more than {MAX_COMPRESSION_RATIO} times, which is the "
                            "limit; if it is a real corpus, decompress it first",
                            self.name,
                        )
                    yield chunk
        except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
            reason = getattr(error, "strerror", None) or error
            raise InputError(f"cannot be read: {reason}", self.name) from None

    def encoded(self, chunks: Iterable[bytes | memoryview]) -> Iterable[bytes | memoryview]:
        """UTF-8 chunks in this source's own encoding."""
        if self.encoding == "utf-8":
            return chunks
        if b"".join(self._recoded(self.chunks())) != b"".join(self.raw_chunks()):
            raise InputError(
                f"its {self.encoding} bytes would not all be written back as they are; "
                "convert it to UTF-8 first",
                self.name,
            )
        return self._recoded(chunks)

    def error(self, offset: int, message: str) -> InputError:
        return InputError(message, self.name, *self.locate([offset])[0])

    def excerpt(self, start: int, end: int) -> str:
        found, base = b"", 0
        chunks = self._recovered_chunks()
        while base < end and (chunk := next(chunks, b"")):
            found += chunk[max(0, start - base) : end - base]
            base += len(chunk)
        return found.decode()

    def locate(self, offsets: Sequence[int]) -> list[tuple[int, int]]:
        """The line and column, both from 1, of each of some ascending offsets."""
        chunks = self._recovered_chunks()
        places = []
        line = column = 1
        chunk, at, base, after_return = b"", 0, 0, False
        for offset in offsets:
            while base + at < offset:
                if at == len(chunk):
                    base, at, chunk = base + at, 0, next(chunks, b"")
                    if not chunk:
                        break
                passed = chunk[at : offset - base]
                at += len(passed)
                lines = passed.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
                line += lines.count(b"\n") - (after_return and passed.startswith(b"\n"))
                _, broken, last = lines.rpartition(b"\n")
                width = len(last.translate(None, _CONTINUATION)) - last.count(codecs.BOM_UTF8)
                column = (1 if broken else column) + width
                after_return = passed.endswith(b"\r")
            places.append((line, column))
        return places

    def _open(self) -> io.BufferedReader:
        if self.data is not None:
            return io.BufferedReader(io.BytesIO(self.data))
        file = open(self.name, "rb")  # noqa: SIM115
        status = os.fstat(file.fileno())
        version = (status.st_size, status.st_mtime_ns)
        if self._version not in (None, version):
            file.close()
            raise InputError("it changed while it was being read", self.name)
        self._version = version
        return file

    def _decoder(self, head: bytes) -> codecs.IncrementalDecoder:
        if signature := _SIGNATURE.match(head):
            self.encoding = _SIGNATURES[signature[0]]
        elif declaration := _DECLARATION.match(head):
            declared = declaration[1].decode()
            # --encoding may be meant for other files, so it overrules only what cannot be right.
            if not self.given_encoding or _decodes(head, declared):
                self.encoding = declared
        try:
            "".encode(self.encoding)  # Refuses the codecs that are not for text.
            self.encoding = codecs.lookup(self.encoding).name.removesuffix("-sig")
        except (LookupError, UnicodeError):
            message = f"unknown encoding {self.encoding!r}; name the right one with --encoding"
            raise InputError(message, self.name, 1, 1) from None
        return codecs.getincrementaldecoder(self.encoding)()

    def _recoded(self, chunks: Iterable[bytes | memoryview]) -> Iterator[bytes]:
        return codecs.iterencode(codecs.iterdecode(map(bytes, chunks), "utf-8"), self.encoding)

    def _recovered_chunks(self) -> Iterator[bytes]:
        """Like `chunks`, but it reads past bad bytes, so that they too can be located."""
        return map(str.encode, codecs.iterdecode(self.raw_chunks(), self.encoding, "replace"))

    def _undecodable(self, offset: int, error: UnicodeError) -> InputError:
        if not isinstance(error, UnicodeDecodeError):
            return InputError(f"not {self.encoding}: {error}; check --encoding", self.name)
        offset += len(error.object[: error.start].decode(self.encoding, "ignore").encode())
        return self.error(
            offset,
            f"the byte 0x{error.object[error.start]:02X} is not valid {self.encoding.upper()}; "
            "name the file's encoding with --encoding",
        )


def _decodes(head: bytes, encoding: str) -> bool:
    try:
        codecs.getincrementaldecoder(encoding)().decode(head)
    except (LookupError, ValueError, TypeError):
        return False
    return True
