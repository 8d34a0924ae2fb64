import type { Command } from 'commander'

/** Commander's own words, which it offers no way to translate. */
const PHRASES: readonly (readonly [RegExp, string])[] = [
  [/^Usage:/m, 'Uso:'],
  [/^Options:/m, 'Opções:'],
  [/^Commands:/m, 'Comandos:'],
  [/^Arguments:/m, 'Argumentos:'],
  [/\[options\]/g, '[opções]'],
  [/\[command\]/g, '[comando]'],
  [/default:/g, 'padrão:'],
  [/choices:/g, 'valores:'],
  [/^error: /, 'Erro: '],
  [/unknown command/, 'comando desconhecido'],
  [/unknown option/, 'opção desconhecida'],
  [/required option (.+) not specified/, 'falta a opção $1'],
  [/missing required argument/, 'falta o argumento'],
  [/option (.+) argument missing/, 'falta o valor de $1'],
  [/option (.+) argument (.+) is invalid\./, 'o valor $2 não serve para $1.'],
  [/Allowed choices are/, 'Use:'],
  [/option (.+) cannot be used with option (.+)/, 'a opção $1 não pode ser usada com $2'],
  [/too many arguments.*/, 'argumentos demais'],
  [/Did you mean( one of)?/, 'Você quis dizer'],
]

function translate(text: string): string {
  return PHRASES.reduce((translated, [phrase, portuguese]) => translated.replace(phrase, portuguese), text)
}

export function inPortuguese(program: Command): Command {
  return program
    .helpOption('-h, --help', 'mostra esta ajuda')
    .helpCommand('help [comando]', 'mostra a ajuda de um comando')
    .configureOutput({
      writeOut: (text) => process.stdout.write(translate(text)),
      writeErr: (text) => process.stderr.write(translate(text)),
    })
}
