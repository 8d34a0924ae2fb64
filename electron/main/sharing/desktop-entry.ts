/** The format escapes twice: once inside the argument's quotes, and once more as any value of the file. */
function quoted(argument: string): string {
  const inner = argument.replace(/["`$\\]/g, '\\$&').replaceAll('%', '%%')
  return `"${inner.replaceAll('\\', '\\\\').replaceAll('\n', '\\n')}"`
}

/** A freedesktop.org entry that runs `command`. */
export function desktopEntry(command: readonly string[]): string {
  return `[Desktop Entry]
Type=Application
Name=BIONABIO
Comment=Compartilha o banco de dados com o laboratório
Exec=${command.map(quoted).join(' ')}
`
}
