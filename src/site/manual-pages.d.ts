declare module 'virtual:manual-pages' {
  export const manualPages: { title: string; address: string }[]
}
