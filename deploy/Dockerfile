# From the repository's root: docker build -f deploy/Dockerfile -t logit-lab .
FROM python:3.12-slim
COPY pyproject.toml README.md requirements.txt requirements-dev.txt app.py /source/
COPY .streamlit /source/.streamlit
COPY data /source/data
COPY pages /source/pages
COPY logit_core /source/logit_core
COPY logit_ui /source/logit_ui
RUN pip install --no-cache-dir /source && useradd --create-home lab
USER lab
EXPOSE 8501
CMD ["logit-lab", "--host", "0.0.0.0", "--port", "8501", "--no-browser"]
