import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { ADMIN, expect, test } from '../support/app.ts'
import { bringLab, packLab, turnSharingOn } from '../support/move-lab.ts'

test('a workstation follows its lab to a computer with another name and address', async ({
  launch,
  network,
}) => {
  const [oldComputer, benchComputer, newComputer] = [
    await network.addComputer('LAB-01'),
    await network.addComputer('BANCADA'),
    await network.addComputer('LAB-02'),
  ]
  const old = await launch(oldComputer.app())
  await old.setUpAdmin()
  const code = await turnSharingOn(old)
  oldComputer.moveTo(50)
  await expect(old.page.getByText(oldComputer.address, { exact: true })).toBeVisible()

  const bench = await launch(benchComputer.app())
  const labInUse = async () => {
    const { status, lab } = (await bench.call('app.state')).connection
    return [status, lab.computer]
  }
  await bench.call('labs.pair', { address: oldComputer.address, code })
  await bench.signIn(ADMIN)
  await expect(old.page.getByRole('row', { name: /BANCADA/ })).toContainText(ADMIN.name)
  await old.screenshot('sharing-network')

  const stick = join(old.folder, 'pen drive')
  mkdirSync(stick)
  await bringLab(await launch(newComputer.app()), await packLab(old, stick))
  // The new computer knows none of the old sign-ins, and the end of one reloads the window.
  await expect(async () => expect(await labInUse()).toEqual(['ready', 'LAB-02'])).toPass({ timeout: 90_000 })

  await old.signOut()
  await old.call('labs.pair', { address: newComputer.address, code })
  await old.waitForStatus('ready')
  expect(await old.call('app.state')).toMatchObject({ localRecords: false, sharing: { movedAt: null } })
})
