// Python is the slow part, so its worker starts before the page is parsed and laid out. A module would run too late.
// engine.js takes this worker over, and starts any later one.
{
  const shell = document.currentScript.src;

  window.startWorker = () => {
    // The page's security policy binds a worker made from a blob, even on a host that sets no headers.
    const script = [`import "${new URL("worker.js", shell)}";`];
    const worker = new Worker(URL.createObjectURL(new Blob(script, { type: "text/javascript" })), { type: "module" });
    const manifest = JSON.parse(document.getElementById("manifest").textContent);
    worker.postMessage({ manifest, baseUrl: new URL(".", document.baseURI).href });
    const broken = new Promise((resolve) => {
      worker.onerror = (event) => {
        event.preventDefault();
        resolve(event.message ?? "the worker could not be loaded");
      };
    });
    return { worker, broken };
  };
  window.firstWorker = startWorker();
}
