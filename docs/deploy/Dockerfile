# Build from the repository's root: docker build -t rainbow -f docs/deploy/Dockerfile .
FROM python:3.12-slim
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY pyproject.toml uv.lock README.md ./
COPY accounts accounts
COPY games games
COPY rainbow_site rainbow_site
COPY static static
COPY templates templates
RUN UV_PROJECT_ENVIRONMENT=/app uv sync --frozen --no-dev --no-editable --compile-bytecode --no-cache
RUN useradd --create-home rainbow && install --directory --owner rainbow /data
ENV PATH=/app/bin:$PATH
ENV RAINBOW_DATA_DIR=/data
USER rainbow
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["rainbow", "serve", "--in-container"]
