package kernel

var lanePath = path{
	name:  pathName,
	lanes: lanes,

	multiply: [...]tileKernel{
		multiplyTile[[1]byte], multiplyTile[[2]byte], multiplyTile[[3]byte], multiplyTile[[4]byte],
		multiplyTile[[5]byte], multiplyTile[[6]byte], multiplyTile[[7]byte], multiplyTile[[8]byte],
	},
	scatter: [...]tileKernel{
		scatterTile[[1]byte], scatterTile[[2]byte], scatterTile[[3]byte], scatterTile[[4]byte],
		scatterTile[[5]byte], scatterTile[[6]byte], scatterTile[[7]byte], scatterTile[[8]byte],
	},

	dots: dots,

	findNonZero: findNonZero, findNonZeroDown: findNonZeroDown, stitch: stitch, copyMatrix: copyMatrix, maxPool: maxPool,

	fromBytes: fromBytes, exp: exp, product: product,
	relu: relu, sigmoid: sigmoid, tanh: tanh,
	reluSlope: reluSlope, sigmoidSlope: sigmoidSlope, tanhSlope: tanhSlope,

	sgd: sgd, momentum: momentum, adam: adam,
}
