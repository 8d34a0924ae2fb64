import { expect, type Page } from '@playwright/test'

/** Texts that leave the screen by themselves are recorded as they appear, so that no assertion races their timers. */
export async function recordMessages(page: Page) {
  await page.evaluate(() => {
    window.messages = new Set()
    new MutationObserver(() => {
      for (const node of document.querySelectorAll('[role="status"], [role="alert"]'))
        window.messages.add(node.textContent)
    }).observe(document.body, { childList: true, subtree: true, characterData: true })
  })
  return (): Promise<string[]> => page.evaluate(() => [...window.messages])
}

/** Gives an assertion that a message has been on screen since this call. */
export async function watchMessages(page: Page) {
  const messages = await recordMessages(page)
  return (text: string) => expect.poll(messages).toContainEqual(expect.stringContaining(text))
}
