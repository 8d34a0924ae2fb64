/** The raw IPC names. The window can only reach names under the `action` and `event` prefixes. */
export const WIRE = {
  action: (name: string) => `action:${name}`,
  event: (name: string) => `event:${name}`,
  cancel: 'bridge:cancel',
  droppedFile: 'bridge:dropped-file',
}
