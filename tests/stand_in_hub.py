"""As much of the Hub's HTTP API as uploading, downloading and `load_dataset` use.

It refuses what the real Hub refuses, and what that Hub's documentation rules out.
"""

import base64
import hashlib
import json
import re
from http.server import BaseHTTPRequestHandler
from urllib.parse import unquote, urlsplit

from huggingface_hub import RepoCard

USER, TOKEN = "me", "the-token"
NEW_SPACE = {"README.md": b"---\ntitle: New\n---\n\nSee the configuration reference.\n"}


def commit_of(files):
    return hashlib.sha1(b"".join(name.encode() + files[name] for name in sorted(files))).hexdigest()


def faults_of_card(text):
    data = RepoCard(text).data.to_dict()
    faults = {
        "language takes ISO 639 codes": any(len(code) > 3 for code in data.get("language", [])),
        "short_description is too long": len(data.get("short_description", "")) > 60,
        "license is not on the list": data.get("license", "mit") not in ("mit", "other"),
        "python_version must be a string": not isinstance(data.get("python_version", ""), str),
    }
    return [fault for fault, applies in faults.items() if applies]


def hub(repositories, paid_plan=True):
    """A handler that keeps each repository's files in `repositories[kind, id]`."""

    class Hub(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def reply(self, body, status=200, **headers):
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(body)}).items():
                self.send_header(name.replace("_", "-"), str(value))
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body)

        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            if self.path == "/api/validate-yaml":
                faults = faults_of_card(json.loads(body)["content"])
                errors = [{"message": fault} for fault in faults]
                return self.reply({"errors": errors}, 400 if errors else 200)
            if self.headers["Authorization"] != f"Bearer {TOKEN}":
                return self.reply({"error": "Invalid username or password."}, 401)
            if self.path == "/api/repos/create":
                return self.create(json.loads(body))
            kind, name, action = re.match(r"/api/(\w+)s/([^/]+/[^/]+)/([\w-]+)", self.path).groups()
            if (kind, name) not in repositories:
                return self.reply({}, 404, X_Error_Code="RepoNotFound")
            if action == "preupload":
                plain = {"uploadMode": "regular", "shouldIgnore": False}
                return self.reply(
                    {"files": [{"path": f["path"]} | plain for f in json.loads(body)["files"]]}
                )
            if action == "commit":
                return self.commit(kind, name, map(json.loads, body.splitlines()))
            return self.reply({}, 404)

        def create(self, new):
            kind, name = new.get("type", "model"), f"{new['organization']}/{new['name']}"
            url = f"http://{self.headers['Host']}/{kind}s/{name}".replace("/models/", "/")
            if new["organization"] != USER:
                return self.reply({"error": "You don't have the rights to create that."}, 403)
            if (kind, name) in repositories:
                return self.reply({"error": "You already created this repo.", "url": url}, 409)
            if new.get("sdk") in ("gradio", "docker") and not paid_plan:
                return self.reply({"error": "This Space requires a subscription."}, 402)
            repositories[kind, name] = {".gitattributes": b""}
            if kind == "space":
                repositories[kind, name] |= NEW_SPACE
            return self.reply({"url": url})

        def commit(self, kind, name, changes):
            files = dict(repositories[kind, name])
            for change in changes:
                if change["key"] == "file":
                    files[change["value"]["path"]] = base64.b64decode(change["value"]["content"])
                elif change["key"] == "deletedFile":
                    if change["value"]["path"] not in files:
                        return self.reply({}, 404, X_Error_Code="EntryNotFound")
                    del files[change["value"]["path"]]
            card = RepoCard(files.get("README.md", b"").decode())
            if card.data.get("license") == "other" and "LICENSE" not in files:
                return self.reply({"error": "license: other needs a LICENSE file"}, 400)
            repositories[kind, name] = files
            commit = commit_of(files)
            url = f"http://{self.headers['Host']}/{name}/commit/{commit}"
            return self.reply({"commitUrl": url, "commitOid": commit})

        def do_GET(self):
            pattern = (
                r"(?:/api)?(?:/(model|dataset|space)s)?/([^/]+/[^/]+)(?:/(\w+)/([^/]+)/?(.*))?"
            )
            found = re.fullmatch(pattern, unquote(urlsplit(self.path).path))
            kind, name, action, revision, path = found.groups() if found else [None] * 5
            if (files := repositories.get((kind or "model", name))) is None:
                return self.reply({}, 404, X_Error_Code="RepoNotFound")
            commit = commit_of(files)
            if revision not in (None, "main", commit):
                return self.reply({}, 404, X_Error_Code="RevisionNotFound")
            if action == "tree":
                return self.reply(self.tree(files, path, "recursive=true" in self.path.lower()))
            if action != "resolve":
                return self.reply(
                    {"id": name, "sha": commit, "siblings": [{"rfilename": f} for f in files]}
                )
            if path not in files:
                return self.reply({}, 404, X_Error_Code="EntryNotFound", X_Repo_Commit=commit)
            return self.reply(files[path], ETag=commit_of({"": files[path]}), X_Repo_Commit=commit)

        do_HEAD = do_GET

        @staticmethod
        def tree(files, folder, recursive):
            prefix = f"{folder}/" if folder else ""
            below = [path for path in files if path.startswith(prefix)]
            shown = {
                p if recursive else prefix + p.removeprefix(prefix).split("/")[0] for p in below
            }
            return [
                {
                    "type": "file" if path in files else "directory",
                    "path": path,
                    "size": len(files.get(path, b"")),
                    "oid": commit_of({"": files.get(path, b"")}),
                }
                for path in sorted(shown)
            ]

    return Hub
