export { boot, restartPython } from "./boot";
export { type Demo, demos, newCampaign, openDemo } from "./campaigns";
export { pickFile, readText, saveFile } from "./disk";
export { onPythonStart } from "./engine";
export { exportLog, olderEntries } from "./log";
export { getPicture, pictureUrl, putPicture, setPictureSource } from "./pictures";
export { openCampaign, pythonFailure, saveState, starting } from "./status";
