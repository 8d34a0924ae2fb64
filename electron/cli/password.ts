import { createInterface } from 'node:readline/promises'
import { Writable } from 'node:stream'

/** From `variable`, or typed without echo. Never an argument: other users can list a process's arguments. */
export async function readPassword(prompt = 'Senha: ', variable = 'BIONABIO_PASSWORD'): Promise<string> {
  const given = process.env[variable]
  if (given) return given
  if (!process.stdin.isTTY)
    throw new Error(`Informe a senha na variável ${variable}, ou rode o comando em um terminal.`)
  const silence = new Writable({ write: (_chunk, _encoding, done) => done() })
  const terminal = createInterface({ input: process.stdin, output: silence, terminal: true })
  process.stderr.write(prompt)
  try {
    return await terminal.question('')
  } catch (error) {
    throw new Error('Operação cancelada.', { cause: error })
  } finally {
    terminal.close()
    process.stderr.write('\n')
  }
}
