// Each character alone on a page, so that those which no font has can be told from the others.
#set page(width: auto, height: auto)
#for character in json(bytes(sys.inputs.data)) { page(character) }
