import type { Command } from 'commander'

export function addPlateCommand(program: Command): void {
  program
    .command('plate')
    .description('mostra como a exportação de um termociclador é entendida; não grava nada')
    .argument(
      '<arquivo>',
      'resultados de um 7500, StepOne, QuantStudio, CFX, LightCycler ou Rotor-Gene, ou RDES',
    )
    .option('--json', 'responde em JSON')
    .action(async (file: string, { json }: { json?: boolean }) => {
      const { showPlate } = await import('./plate-file.ts')
      console.log(await showPlate(file, Boolean(json)))
    })
}
