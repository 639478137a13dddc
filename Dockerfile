FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
RUN --mount=target=/source pip install --constraint /source/constraints.txt /source

# A volume mounted at /data takes its owner from this folder.
RUN useradd --uid 10001 --no-create-home fairwater && install -d -o fairwater -m 700 /data
USER fairwater
ENV FAIRWATER_DATA_DIR=/data

EXPOSE 8000
CMD ["fairwater", "serve", "--host", "0.0.0.0"]
