"""Pack the build's sdk/ folder as an npm tarball."""

import gzip
import io
import tarfile

from .files import Files

TARBALL = "ambiguity-lab.tgz"


def pack(site: Files) -> bytes:
    """The same files give the same bytes, so a lock file's checksum outlives a rebuild."""
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for name in sorted(name for name in site if name.startswith("sdk/")):
            member = tarfile.TarInfo(f"package/{name.removeprefix('sdk/')}")
            member.size = len(site[name])
            tar.addfile(member, io.BytesIO(site[name]))
    return gzip.compress(archive.getvalue(), compresslevel=4, mtime=0)
