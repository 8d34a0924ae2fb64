import { contextBridge, ipcRenderer, webUtils, type IpcRendererEvent } from 'electron'
import type { Bridge } from './bridge.ts'
import { WIRE } from './wire.ts'

const bridge: Bridge = {
  invoke: (name, args, info = {}) => ipcRenderer.invoke(WIRE.action, name, args, info),
  cancel: (id) => ipcRenderer.send(WIRE.cancel, id),
  on(name, listener) {
    const forward = (_event: IpcRendererEvent, payload: Parameters<typeof listener>[0]) => listener(payload)
    ipcRenderer.on(WIRE.event(name), forward)
    return () => void ipcRenderer.off(WIRE.event(name), forward)
  },
  // Only a file that the person really dropped has a path, and the page never sees it.
  registerDroppedFile: (file) => ipcRenderer.invoke(WIRE.droppedFile, webUtils.getPathForFile(file)),
}

contextBridge.exposeInMainWorld('bionabio', bridge)
