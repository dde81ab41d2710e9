"""A MediaWiki dump: the last revision of each article, without redirects, talk pages and the other namespaces."""

import re
from collections.abc import Iterator

from corsimtools.text.documents import Document
from corsimtools.text.formats.corpus_file import CorpusFile
from corsimtools.text.formats.markup.parsing import elements, local_name

_REDIRECT = re.compile("#REDIRECT", re.IGNORECASE)
_UNSHOWN_NAMESPACES = ("-2", "6", "14")  # media, files and categories, whose links are not part of a sentence


def recognises(file: CorpusFile) -> bool:
    return file.root == "mediawiki"


def read(file: CorpusFile) -> Iterator[Document]:
    from corsimtools.text.formats.markup.wikitext import UNSHOWN_PREFIXES, wiki_prose

    if file.options.text_field not in (None, "text", "title"):
        raise file.no_such_field("element", ["text", "title"])
    unshown, namespaces = set(UNSHOWN_PREFIXES), set()
    for element in elements(file, "namespace", "page"):
        if local_name(element.tag) == "namespace":
            namespaces.add(element.text or "")
            if element.get("key") in _UNSHOWN_NAMESPACES:
                unshown.add((element.text or "").casefold())
            continue
        title, revisions = element.findtext("{*}title", ""), element.findall("{*}revision")
        text = revisions[-1].findtext("{*}text", "") if revisions else ""
        is_redirect = element.find("{*}redirect") is not None or _REDIRECT.match(text)
        if is_redirect or not _is_article(title, element.findtext("{*}ns"), namespaces):
            file.account.leave_out("page", "of redirects and other namespaces")
        elif text:
            fields = {"title": title, "edited": revisions[-1].findtext("{*}timestamp", "").partition("T")[0]}
            prose = title if file.options.text_field == "title" else wiki_prose(text, unshown)
            yield Document(element.findtext("{*}id") or title, fields, [prose + "\n"])


def _is_article(title: str, namespace: str | None, namespaces: set[str]) -> bool:
    """An old dump gives no page's namespace, which then shows only in its title."""
    if namespace is not None:
        return namespace.strip() == "0"
    prefix, colon, _ = title.partition(":")
    return not colon or prefix not in namespaces
