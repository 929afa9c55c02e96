from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

TEXT_TYPES = ("text/", "image/svg")


class CompressionMiddleware(GZipMiddleware):
    """Static files are small, so each is read whole on the request's thread, and zipped in one piece."""

    def process_request(self, request: HttpRequest) -> None:
        # Zipping marks an ETag as weak, and WhiteNoise knows only its own.
        if etag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = etag.removeprefix("W/")

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if isinstance(response, FileResponse):
            is_whole_text = response.status_code == 200 and response["Content-Type"].startswith(TEXT_TYPES)
            response = _read_whole(response)
            if not is_whole_text:
                return response
        return super().process_response(request, response)


def _read_whole(streamed: FileResponse) -> HttpResponse:
    file = streamed.file_to_stream
    response = HttpResponse(streamed.getvalue(), status=streamed.status_code, headers=streamed.headers)
    if "Content-Type" not in streamed:
        del response["Content-Type"]
    if file:
        file.close()
    return response
