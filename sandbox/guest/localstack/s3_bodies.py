"""The bytes of S3 objects, which LocalStack keeps in files beside its store."""

import io
from collections.abc import Iterator, Sequence
from typing import Any


def size() -> int:
    return sum(part.size or 0 for _, _, part in _parts())


def read(storage: Any) -> list[bytes]:
    bodies = []
    for where in _parts():
        with _open(storage, *where, "r") as stored:
            bodies.append(stored.read())
    return bodies


def clear(storage: Any) -> None:
    for bucket in list(storage._filesystem):
        storage.delete_bucket(bucket)


def write(storage: Any, bodies: Sequence[bytes]) -> None:
    """Give the restored store its bodies, which `read` listed in the same order."""
    for name, _ in _buckets():
        storage.create_bucket(name)
    for (bucket, upload, part), body in zip(_parts(), bodies, strict=True):
        # Writing works out a new ETag, which for a multipart object would be another one.
        etag = part.etag
        with _open(storage, bucket, upload, part, "w") as stored:
            stored.write(io.BytesIO(body))
        part.etag = etag


def _open(storage: Any, bucket: str, upload: Any, part: Any, mode: str) -> Any:
    if upload:
        return storage.get_multipart(bucket, upload).open(part, mode)
    return storage.open(bucket, part, mode)


def _buckets() -> Iterator[tuple[str, Any]]:
    from localstack.services.s3.models import s3_stores

    # All regions of an account share one table of buckets.
    stores = (store for _, _, store in s3_stores.iter_stores())
    yield from {name: bucket for store in stores for name, bucket in store.buckets.items()}.items()


def _parts() -> Iterator[tuple[str, Any, Any]]:
    """Every object version and every part of an unfinished upload: bucket, upload, itself."""
    from localstack.services.s3.models import S3Object

    for name, bucket in _buckets():
        for version in bucket.objects.values(with_versions=True):
            if isinstance(version, S3Object):
                yield name, None, version
        for upload in bucket.multiparts.values():
            for part in upload.parts.values():
                yield name, upload, part
