acreplay_embed(acreplay_reports page/page.html page/page.css page/page.js page/detail.js)
