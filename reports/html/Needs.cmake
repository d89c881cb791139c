acreplay_embed(acreplay_reports html/page.html html/page.css html/page.js html/detail.js)
