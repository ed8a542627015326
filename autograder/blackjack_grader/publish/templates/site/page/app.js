// JupyterLab, once it has started, and what the build wrote about this site in course.json.

while (!window.jupyterapp) await new Promise((resolve) => setTimeout(resolve, 50));

export const app = window.jupyterapp;
export const contents = app.serviceManager.contents;
export const course = window.course;

// One host may carry several sites, so every name in the browser's storage has this address in it.
export const root = new URL("..", import.meta.url);

// Where JupyterLite keeps the student's files. Reading one from here needs no network.
export const storage = await contents.defaultDrive.storage;

export const isNotebook = (context) => context?.factoryName === "notebook";
