"""What every layer needs: errors, text and files, format versions, and tasks."""

RELEASE = "0.4.0"
