"""`http`: a request to the sandbox's loopback."""

from urllib.parse import urlsplit

from checker.comparing import difference, text_difference
from checker.evidence.folder import Folder
from checker.evidence.gathering import Evidence, decide
from checker.findings import Finding, failed, passed
from checker.verdicts import say
from labs.checks import HttpCheck
from sandbox.guest.aws_environment import PORT
from sandbox.records import Completed

SECONDS = 10
MAX_BODY = 1024 * 1024
_TOO_LARGE = 63


async def judge(check: HttpCheck, evidence: Evidence, folder: Folder) -> Finding:
    async def request() -> Completed:
        copy = await evidence.probe()
        # -q comes first, or curl reads the student's ~/.curlrc.
        argv = ["curl", "-q", "--silent", "--globoff", "--insecure", "--noproxy", "*"]
        argv += ["--proto", "=http,https", "--connect-to", "::127.0.0.1:"]
        argv += ["--max-time", str(SECONDS), "--max-filesize", str(MAX_BODY)]
        argv += ["--write-out", "%{stderr}%{http_code}", "--url", check.url]
        # Any other port may be the student's own server, which must not learn the mark.
        if _is_cloud(check.url):
            argv += ["--user-agent", await evidence.sandbox.cloud.mark()]
        return await copy.run(argv, directory="/", timeout=SECONDS + 20)

    return await decide(verdict, check, await evidence.once(("http", check.url), request))


def verdict(check: HttpCheck, done: Completed) -> Finding:
    if done.exit_code == _TOO_LARGE:
        return failed(say("limit.body", url=check.url))
    if done.exit_code or not done.stderr.isdigit():
        return failed(say("http.silent", url=check.url))
    wrong = difference("status", check.status, int(done.stderr))
    if wrong := wrong or text_difference("body", check.body, done.stdout):
        return failed(say("http.differs", url=check.url), *wrong)
    return passed(say("http.holds", url=check.url))


def _is_cloud(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.port == PORT or (parts.scheme == "https" and parts.port in (None, 443))
    except ValueError:
        return False
