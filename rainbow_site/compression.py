from functools import lru_cache

import rjsmin
from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

TEXT_TYPES = ("text/", "image/svg")


class CompressionMiddleware(GZipMiddleware):
    """Static files are small, so each is read whole on the request's thread, and zipped in one piece."""

    def process_request(self, request: HttpRequest) -> None:
        if _is_own_script(request):
            # A range of the file is no range of what is sent, so the answer is always whole.
            request.META.pop("HTTP_RANGE", None)
        # Zipping marks an ETag as weak, and WhiteNoise knows only its own.
        if etag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = etag.removeprefix("W/")

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if isinstance(response, FileResponse):
            is_whole_text = response.status_code == 200 and response["Content-Type"].startswith(TEXT_TYPES)
            response = _read_whole(response)
            if _is_own_script(request) and response.status_code == 200:
                _minify(response)
            if not is_whole_text:
                return response
        return super().process_response(request, response)


def _is_own_script(request: HttpRequest) -> bool:
    return request.path.startswith(f"{settings.STATIC_URL}js/")


def _minify(response: HttpResponse) -> None:
    response.content = _minified(response.content)
    response["ETag"] = f"W/{response['ETag']}"
    del response["Accept-Ranges"]
    del response["Content-Length"]  # the file's, even in answer to HEAD
    if response.content:
        response["Content-Length"] = len(response.content)


@lru_cache(maxsize=64)
def _minified(script: bytes) -> bytes:
    return bytes(rjsmin.jsmin(script))


def _read_whole(streamed: FileResponse) -> HttpResponse:
    file = streamed.file_to_stream
    response = HttpResponse(streamed.getvalue(), status=streamed.status_code, headers=streamed.headers)
    if "Content-Type" not in streamed:
        del response["Content-Type"]
    if file:
        file.close()
    return response
