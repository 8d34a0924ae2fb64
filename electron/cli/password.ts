import { askHidden } from './hidden-input.mjs'
import { askLauncher, HAS_LAUNCHER } from './launcher.ts'

/** From `variable`, or typed without echo. Never an argument: other users can list a process's arguments. */
export async function readPassword(prompt = 'Senha: ', variable = 'BIONABIO_PASSWORD'): Promise<string> {
  const given = process.env[variable]
  if (given) return given
  const answer = await (HAS_LAUNCHER ? askLauncher(prompt) : askHidden(prompt))
  if ('typed' in answer) return answer.typed
  throw new Error(
    answer.failure === 'cancelled'
      ? 'Operação cancelada.'
      : `Informe a senha na variável ${variable}, ou rode o comando em um terminal.`,
  )
}
