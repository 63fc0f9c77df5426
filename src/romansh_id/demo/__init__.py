"""The Gradio demo, and the wording and HTML that it shares with the page that runs in a browser.

`markup`, `wording` and `answer` also run under Pyodide, so they import only the library.
"""
