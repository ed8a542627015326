// Tells a busy Python that the stop button was pressed.
//
// Pyodide expects memory that it shares with the page, which browsers allow only if the host sends special headers.
// But a page and its workers always share blob addresses. So each cell makes one, and the page revokes it to say
// "stop". Pyodide reads item 0 of this object as it runs, and takes the number 2 there for Ctrl+C.
({
  page: new BroadcastChannel("course-stop"),
  url: null,
  nextLook: 0,

  watch(client) {
    this.forget();
    this.url = URL.createObjectURL(new Blob(["go on"]));
    // A browser that refuses to read it must not stop every cell.
    if (this.pressed()) this.forget();
    else this.page.postMessage({ client, url: this.url });
  },

  forget() {
    if (this.url) URL.revokeObjectURL(this.url);
    this.url = null;
  },

  pressed() {
    if (!this.url) return false;
    this.nextLook = Date.now() + 250;
    const request = new XMLHttpRequest();
    try {
      request.open("GET", this.url, false);
      request.send();
    } catch {}
    return request.status !== 200;
  },

  get 0() {
    return Date.now() >= this.nextLook && this.pressed() ? 2 : 0;
  },
  set 0(_) {},
});
