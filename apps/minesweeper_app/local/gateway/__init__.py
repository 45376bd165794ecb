"""What API Gateway and CloudFront do for a deployed stack."""
