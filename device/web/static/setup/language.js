// These pages name their scenario in the query, which another language must keep.

for (const link of document.querySelectorAll("footer a[lang]")) {
  link.addEventListener("click", () => {
    const query = new URLSearchParams(location.search);
    query.set("lang", link.lang);
    link.search = query;
  });
}
