const words = (text: string): string[] => text.split(' ')

export type LibraryName = '_G' | 'string' | 'table' | 'math' | 'os' | 'package'

/** What Karmada's sandbox has. A `refused` function exists, and raises when it is called. */
export const libraryNames: Record<LibraryName, { working: string[]; refused: string[] }> = {
  _G: {
    working: words(
      'assert error ipairs next pairs pcall print require select tonumber tostring type unpack xpcall math os package string table _G _VERSION _GOPHER_LUA_VERSION _printregs',
    ),
    refused: words(
      'collectgarbage dofile getfenv getmetatable load loadfile loadstring module newproxy rawequal rawget rawset setfenv setmetatable',
    ),
  },
  string: {
    working: words('byte char find format gfind gmatch len lower match reverse sub upper __index'),
    refused: words('dump gsub rep'),
  },
  table: { working: words('concat getn insert maxn remove sort'), refused: [] },
  math: {
    working: words(
      'abs acos asin atan atan2 ceil cos cosh deg exp floor fmod frexp huge ldexp log log10 max min mod modf pi pow rad random randomseed sin sinh sqrt tan tanh',
    ),
    refused: [],
  },
  os: { working: words('date time'), refused: [] },
  package: { working: words('loaded loaders preload'), refused: words('loadlib') },
}
