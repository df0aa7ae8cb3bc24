"""Follows every link of the site that a browser can reach from some pages."""

import re
from html import unescape
from urllib.parse import urljoin, urlsplit

from django.urls import Resolver404, resolve


def crawl(browser, *paths):
    """The text of each page by its path. Of a route's many pages, it reads the first few."""
    pages, visits, queue = {}, {}, list(paths)
    while queue:
        path = queue.pop(0)
        try:
            route = resolve(path).route
        except Resolver404:
            continue
        if path in pages or route.startswith("static") or visits.get(route, 0) >= 3:
            continue
        visits[route] = visits.get(route, 0) + 1
        response = browser.get(path, follow=True)
        pages[path] = unescape(response.getvalue().decode(errors="replace"))
        links = re.findall(r'(?:href|hx-get)="([^"#]+)"', pages[path])
        urls = (urlsplit(urljoin(path, link)) for link in links)
        queue += [url.path for url in urls if url.netloc in ("", "testserver")]
    return pages
