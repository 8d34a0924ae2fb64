/** The raw IPC names. The window can only call the channels behind `action`, and hear names under the `event` prefix. */
export const WIRE = {
  action: 'bridge:action',
  event: (name: string) => `event:${name}`,
  cancel: 'bridge:cancel',
  droppedFile: 'bridge:dropped-file',
}
