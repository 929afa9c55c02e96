from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.middleware.gzip import GZipMiddleware

TEXT_TYPES = ("text/", "image/svg")


class CompressionMiddleware(GZipMiddleware):
    """Django zips each chunk of an async stream by itself, and browsers read only the first."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if isinstance(response, StreamingHttpResponse):
            is_text = response.get("Content-Type", "").startswith(TEXT_TYPES)
            if not is_text or response.status_code != 200 or request.method != "GET":
                return response
            body = async_to_sync(_gather)(response) if response.is_async else response.getvalue()
            response = HttpResponse(body, headers=response.headers)
        return super().process_response(request, response)


async def _gather(response: StreamingHttpResponse) -> bytes:
    return b"".join([chunk async for chunk in response])
