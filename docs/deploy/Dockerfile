# Build from the repository's root: docker build -f docs/deploy/Dockerfile .
FROM python:3.12-slim
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY pyproject.toml uv.lock README.md ./
COPY accounts accounts
COPY games games
COPY rainbow_site rainbow_site
COPY static static
COPY templates templates
RUN UV_PROJECT_ENVIRONMENT=/app uv sync --frozen --no-dev --no-editable --compile-bytecode --no-cache \
    && useradd --create-home rainbow
ENV PATH=/app/bin:$PATH
USER rainbow
WORKDIR /home/rainbow
CMD ["rainbow", "web", "--bind", "0.0.0.0"]
