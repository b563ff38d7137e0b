package kernel

var lanePath = path{
	name:  pathName,
	lanes: lanes,

	multiply: [...]func(Matrix, Sparse, Matrix, Matrix, float32){
		multiplyTile[[1]byte], multiplyTile[[2]byte], multiplyTile[[3]byte], multiplyTile[[4]byte],
		multiplyTile[[5]byte], multiplyTile[[6]byte], multiplyTile[[7]byte], multiplyTile[[8]byte],
	},
	dot: [...]func(Matrix, Sparse, Matrix, Matrix, float32){
		dotTile[[1]byte], dotTile[[2]byte], dotTile[[3]byte], dotTile[[4]byte],
		dotTile[[5]byte], dotTile[[6]byte], dotTile[[7]byte], dotTile[[8]byte],
	},
	scatter: [...]func(Matrix, Sparse, Matrix, Matrix, float32){
		scatterTile[[1]byte], scatterTile[[2]byte], scatterTile[[3]byte], scatterTile[[4]byte],
		scatterTile[[5]byte], scatterTile[[6]byte], scatterTile[[7]byte], scatterTile[[8]byte],
	},

	compress: compress, stitch: stitch, copyRuns: copyRuns, maxPool: maxPool,

	fromBytes: fromBytes, exp: exp, product: product,
	relu: relu, sigmoid: sigmoid, tanh: tanh,
	reluSlope: reluSlope, sigmoidSlope: sigmoidSlope, tanhSlope: tanhSlope,

	sgd: sgd, momentum: momentum, adam: adam,
}
