import type { Command } from 'commander'

export interface ServerFlags {
  server: string
  email: string
  pairingCode?: string
}

export function withServerOptions(command: Command): Command {
  return command
    .requiredOption('--server <url>', 'endereço do servidor')
    .option('--pairing-code <código>', 'código de pareamento de um computador que compartilha na rede')
    .requiredOption('--email <e-mail>', 'e-mail da conta; a senha vem de BIONABIO_PASSWORD ou é pedida')
}
