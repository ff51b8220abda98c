FROM python:3.12-slim

ENV PYTHONUNBUFFERED=1 WHISTLEBOOK_DATA=/data
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && rm -r /source \
    && useradd --system --create-home whistlebook \
    && install --directory --owner whistlebook /data

USER whistlebook
VOLUME /data
EXPOSE 8000
CMD ["whistlebook", "serve", "--host", "0.0.0.0", "--port", "8000"]
